"""Say which disease a mention names.

linker           the stage: from each mention to a wording, and from the wording to its link
short_forms      a short form that its document defines, or spells out elsewhere
undefined        one that it does not, by the `senses` that other papers give it
wordings         a wording's one link, by the three steps below
  known            the names whose link is settled
  coordination     "breast and ovarian cancer" as two names
  search/, ranker  any other name: its candidates, and their probabilities
encoder          learns the vectors that the search compares
model, archive   what was learned, and its file
listing          a user's vocabulary in place of the bundled one
catalogue        what the annotation page is told
lookup, files    for callers that want one concept, or only the files' names
"""
