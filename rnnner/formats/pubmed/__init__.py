"""PubMed's own XML and its "Abstract (text)" export. MEDLINE is in `tagged`."""
