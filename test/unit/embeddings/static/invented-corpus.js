import { Random } from '../../../../electron/engine/common/random.ts';

export const topics = [
  'aspirin warfarin heparin insulin statin tablet dose daily oral refill pharmacy banana',
  'knee ankle wrist elbow shoulder sprain splint swelling fracture cast joint tendon',
  'cough wheeze sputum asthma inhaler lung breath pleura airway oxygen crackles µg',
].map((words) => words.split(' '));

/** Each sentence draws its words from one topic, between words that all topics share. */
export function topicCorpus(sentences) {
  return function* () {
    const random = new Random(1);
    const pick = (words) => words[random.below(words.length)];
    for (let count = 0; count < sentences; count++) {
      const topic = pick(topics);
      const word = () => pick(random.uniform() < 0.2 ? ['the', 'and', 'with'] : topic);
      yield [Array.from({ length: 2 + random.below(14) }, word)];
    }
  };
}

export function recordingMonitor() {
  const monitor = {
    reports: [],
    points: [],
    warnings: [],
    progress: async (stage, done, total) => void monitor.reports.push({ stage, done, total }),
    point: (point) => monitor.points.push(point),
    warn: (message) => monitor.warnings.push(message),
  };
  return monitor;
}
