"""The tables of Sahu & Anand (2016) and Doğan & Lu (2012), measured here."""
