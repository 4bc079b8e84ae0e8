"""JSON records: our own JSONL, and the exports of databases and annotation tools."""
