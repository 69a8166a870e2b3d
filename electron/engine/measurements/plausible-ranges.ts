// For each of the built-in vocabulary's tests, the units that notes leave unwritten, and the results that a living
// patient can have in each. They are model-written, and are no reference ranges. Equal units are listed once.
export const PLAUSIBLE_RANGES = `
hemoglobin: g/dL 1.5 25, g/L 25 250
hematocrit: % 5 80, L/L 0.05 0.8
white-blood-cell-count: 10*3/uL 0 400, /uL 100 900000
red-blood-cell-count: 10*6/uL 0.5 9
platelet-count: 10*3/uL 1 2500, /uL 2000 3000000
mean-corpuscular-volume: fL 40 150
mean-corpuscular-hemoglobin: pg 10 50
mean-corpuscular-hemoglobin-concentration: g/dL 20 45, g/L 200 450
red-cell-distribution-width: % 8 35, fL 33 100
mean-platelet-volume: fL 4 20
band-neutrophils: % 0 90
neutrophils: % 0 100, 10*3/uL 0 30, /uL 100 90000
lymphocytes: % 0 100, 10*3/uL 0 8, /uL 100 400000
monocytes eosinophils basophils: % 0 80, 10*3/uL 0 2, /uL 80 50000
absolute-neutrophil-count: 10*3/uL 0 60, /uL 20 90000
reticulocyte-count: % 0 30, 10*9/L 10 900
erythrocyte-sedimentation-rate: mm/h 0 170
c-reactive-protein: mg/L 0 700, mg/dL 0 50
procalcitonin: ng/mL 0 1000
international-normalized-ratio: {INR} 0.5 25
prothrombin-time: s 7 200
partial-thromboplastin-time: s 15 300
activated-clotting-time: s 60 1000
fibrinogen: mg/dL 20 1500, g/L 0.2 15
d-dimer: ng/mL 50 100000, ug/mL 0 40
sodium: mmol/L 95 195
potassium-level: mmol/L 1 11
chloride: mmol/L 55 150
bicarbonate-level: mmol/L 2 60
anion-gap: mmol/L 0 55
blood-urea-nitrogen: mg/dL 1 300
urea: mmol/L 0.5 80, mg/dL 12 500
creatinine: mg/dL 0.1 25, umol/L 20 2500
glomerular-filtration-rate: mL/min/{1.73_m2} 1 200
creatinine-clearance: mL/min 1 250
glucose capillary-glucose: mg/dL 12 2500, mmol/L 0.5 50
fasting-glucose: mg/dL 20 900, mmol/L 1 35
hemoglobin-a1c: % 3 20, mmol/mol 20 200
calcium-level corrected-calcium: mg/dL 4.2 22, mmol/L 1 4.5
ionized-calcium: mmol/L 0.4 2.5, mg/dL 2.5 9
magnesium-level: mg/dL 0.8 12, mmol/L 0.1 1.2
phosphate: mg/dL 0.8 20, mmol/L 0.1 2.5
uric-acid: mg/dL 1 30, umol/L 60 1800, mmol/L 0.06 1
lactate: mmol/L 0.1 30, mg/dL 9 270
ammonia: umol/L 5 2000
serum-osmolality: mosm/kg 200 450
urine-osmolality: mosm/kg 30 1400
urine-sodium: mmol/L 1 300
albumin: g/dL 0.5 6.5, g/L 8 65
prealbumin: mg/dL 1 60, mg/L 50 600
total-protein: g/dL 2 14, g/L 20 140
globulin: g/dL 0.8 9, g/L 10 90
total-bilirubin indirect-bilirubin: mg/dL 0 50, umol/L 3 900
direct-bilirubin: mg/dL 0 35, umol/L 2 600
alanine-aminotransferase aspartate-aminotransferase: U/L 3 30000
alkaline-phosphatase gamma-glutamyl-transferase: U/L 4 6000
lactate-dehydrogenase amylase lipase: U/L 3 60000
creatine-kinase: U/L 8 900000
creatine-kinase-mb: ng/mL 0 900
myoglobin: ng/mL 5 100000
troponin troponin-i troponin-t: ng/mL 0 200, ng/L 3 200000
high-sensitivity-troponin: ng/L 1 200000, ng/mL 0 1
b-type-natriuretic-peptide n-terminal-pro-b-type-natriuretic-peptide: pg/mL 2 100000
total-cholesterol non-hdl-cholesterol: mg/dL 35 1500, mmol/L 1 25
ldl-cholesterol: mg/dL 12 900, mmol/L 0.2 15
hdl-cholesterol: mg/dL 5 170, mmol/L 0.1 4.5
triglycerides: mg/dL 20 15000, mmol/L 0.2 35
thyroid-stimulating-hormone: m[IU]/L 0 900
free-thyroxine: ng/dL 0.1 8, pmol/L 3 100
total-thyroxine: ug/dL 0.5 30, nmol/L 25 390
free-triiodothyronine: pg/mL 0.5 25, pmol/L 2 40
triiodothyronine: ng/dL 20 900, nmol/L 0.3 12, ng/mL 0.2 8
thyroglobulin: ng/mL 0 100000
parathyroid-hormone: pg/mL 3 4000, pmol/L 0.3 30
cortisol: ug/dL 0.2 100, nmol/L 25 2800
adrenocorticotropic-hormone: pg/mL 1 5000, pmol/L 1 25
prolactin: ng/mL 1 5000, m[IU]/L 80 100000
testosterone-level: ng/dL 5 2000, nmol/L 0.1 60
estradiol-level: pg/mL 2 6000, pmol/L 20 20000
follicle-stimulating-hormone luteinizing-hormone: [IU]/L 0 250
human-chorionic-gonadotropin: m[IU]/mL 0 3000000
c-peptide: ng/mL 0 30, pmol/L 30 9000
ferritin: ng/mL 1 100000
serum-iron: ug/dL 4 900, umol/L 1 50
total-iron-binding-capacity: ug/dL 90 750, umol/L 16 120
transferrin-saturation: % 1 100
transferrin: mg/dL 40 600, g/L 0.4 6
haptoglobin: mg/dL 5 700, g/L 0 6
vitamin-b12-level: pg/mL 30 5000
folate-level: ng/mL 0.5 50
vitamin-d-level: ng/mL 2 200, nmol/L 8 400
homocysteine: umol/L 2 300
prostate-specific-antigen carcinoembryonic-antigen alpha-fetoprotein: ng/mL 0 500000
cancer-antigen-125 cancer-antigen-19-9 cancer-antigen-15-3: U/mL 0 500000
rheumatoid-factor: [IU]/mL 0 5000
cd4-count: /uL 0 3500
viral-load: {copies}/mL 0 100000000
blood-alcohol-level: mg/dL 5 800, g/dL 0 0.8
digoxin-level: ng/mL 0 15
lithium-level: mmol/L 0 8
vancomycin-level phenytoin-level: ug/mL 0 100
valproate-level acetaminophen-level: ug/mL 0 900
tacrolimus-level: ng/mL 0 60
salicylate-level: mg/dL 0 150, mg/L 30 1500
lead-level: ug/dL 0 200
ph: [pH] 1 9.5
partial-pressure-of-carbon-dioxide: mm[Hg] 10 170, kPa 1.3 18
partial-pressure-of-oxygen: mm[Hg] 18 700, kPa 2.5 40
base-excess: mmol/L -35 35
urine-specific-gravity: 1 1 1.06
urine-albumin-to-creatinine-ratio: mg/g 0 20000, mg/mmol 0 900
fecal-calprotectin: ug/g 0 10000
gleason-score: {score} 2 10
immunoglobulin-g: mg/dL 70 10000, g/L 0.5 90
immunoglobulin-a immunoglobulin-m: mg/dL 7 8000, g/L 0 30
immunoglobulin-e: [IU]/mL 0 50000
apolipoprotein-b: mg/dL 15 350, g/L 0.15 3.5
cystatin-c: mg/L 0.3 10
beta-hydroxybutyrate: mmol/L 0 20, mg/dL 2 200
mixed-venous-oxygen-saturation: % 15 99
blood-pressure systolic-blood-pressure left-ventricular-systolic-pressure aortic-pressure: mm[Hg] 40 320
diastolic-blood-pressure: mm[Hg] 15 200
mean-arterial-pressure: mm[Hg] 20 220
heart-rate: /min 15 320
fetal-heart-rate: /min 50 240
respiratory-rate: /min 4 110
body-temperature: Cel 24 45, [degF] 75 113
oxygen-saturation: % 30 100
fraction-of-inspired-oxygen: % 21 100, 1 0.21 1
body-weight: kg 0.3 350, [lb_av] 2 900, g 400 9000
birth-weight: g 250 7000, kg 0.25 6, [lb_av] 1 15
estimated-fetal-weight: g 20 6000, [lb_av] 0.5 13, kg 0.1 6
body-height: cm 30 240, [in_i] 14 90, m 0.4 2.4
body-mass-index: kg/m2 8 120
body-surface-area: m2 0.1 3.5
head-circumference: cm 15 65, [in_i] 8 25
waist-circumference: cm 45 220, [in_i] 18 80
urine-output estimated-blood-loss post-void-residual: mL 0 20000
capillary-refill: s 0 12
pain-score apgar-score: {score} 0 10
glasgow-coma-scale: {score} 3 15
mini-mental-state-examination montreal-cognitive-assessment: {score} 0 30
phq-9-score gad-7-score national-early-warning-score: {score} 0 27
nih-stroke-scale meld-score: {score} 0 45
global-assessment-of-functioning karnofsky-performance-status: {score} 0 100
ecog-performance-status curb-65-score: {score} 0 5
cha2ds2-vasc-score clinical-frailty-scale: {score} 0 9
wells-score: {score} -2 13
coronary-calcium-score: {score} 0 15000
ankle-brachial-index cup-to-disc-ratio: {ratio} 0 2
intraocular-pressure intracranial-pressure: mm[Hg] 0 100
opening-pressure: cm[H2O] 2 70, mm[H2O] 50 700
central-venous-pressure right-atrial-pressure: mm[Hg] 0 40
ejection-fraction right-ventricular-ejection-fraction: % 5 95, 1 0.05 0.95
gallbladder-ejection-fraction: % 0 100
left-ventricular-end-diastolic-pressure pulmonary-capillary-wedge-pressure: mm[Hg] 0 60
pulmonary-artery-pressure pulmonary-artery-systolic-pressure right-ventricular-systolic-pressure: mm[Hg] 5 160
mean-valve-gradient: mm[Hg] 0 130
cardiac-output: L/min 0.5 20
cardiac-index: L/min/m2 0.5 10
aortic-valve-area: cm2 0.2 6
qtc-interval qt-interval: ms 200 800, s 0.2 0.8
pr-interval: ms 60 600, s 0.06 0.6
qrs-duration: ms 40 260, s 0.04 0.26
forced-expiratory-volume-in-one-second forced-vital-capacity total-lung-capacity: L 0.2 11, % 12 170
fev1-fvc-ratio: % 15 120, 1 0.15 1
peak-expiratory-flow: L/min 40 900
apnea-hypopnea-index: /h 0 200
six-minute-walk-distance: m 5 900, [ft_i] 15 3000
`;
