// Imports, trains word vectors and El Boukkouri et al.'s tagger, scores it, and extracts.
// Takes the data folder and a new scratch folder.
import { prepareWorkspace, report } from './commands.js';

prepareWorkspace();
report('embed train --method word2vec --corpus mtsamples --name local');
report('train --corpus concepts --name stacked --recipe stacked-crf --embedding local');
report('evaluate --corpus concepts --split test --model stacked');
report('extract --corpus mtsamples --model stacked');
report('evaluate --corpus concepts --split test --model starter');
report('extract --corpus mtsamples --model starter');
