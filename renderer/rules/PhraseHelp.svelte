Write a phrase on each line: <code>{'{is|was} ruled out'}</code> stands for two, <code>*ing</code> for any
word that ends so, and <code>^</code> and <code>$</code> for the start and the end of the sentence.
