"""What diseases there are, apart from any text.

ids                  the spellings of an id
names                the one normaliser of names
vocabulary           concepts and their hierarchy: the bundled ones, or a user's
codes                ICD-10-CM, Orphanet and the other codes of the bundled concepts
term, reading,
obo, table           the files of users' own terms
"""
