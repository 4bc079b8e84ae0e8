"""Say which disease a mention names.

words, abbreviations, composites    from a mention to the words that are looked up
vocabulary, obo, table, index       from a list of concepts to arrays of hashed names
related, candidates                 the concepts whose names come closest, with their features
ranker, context                     their probabilities: by the name, then by its document
model, archive, linker              what was learned, its file, and the stage that uses it
"""
