"""The database: its tables, the ledger that changes them and the queries that read them."""
