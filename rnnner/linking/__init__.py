"""Say which disease a mention names.

abbreviations, composites,
qualifiers, words                   from a mention to the stems that are looked up
vocabulary, obo, table, index       from a list of concepts to arrays of hashed names
glossary, pieces, meanings, encoder what is learned about words, whatever the vocabulary
related, candidates, features       the concepts whose names come closest, and how they differ
ranker, rankings                    their probabilities, by the name alone
likeness, context                   and then by its document
model, archive, linker              what was learned, its file, and the stage that uses it
"""
