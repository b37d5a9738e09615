"""Getting posts into the ledger, and their ids from there to the workers. No model is loaded here."""
