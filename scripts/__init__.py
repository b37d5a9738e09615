"""Programs for working on claimstream from a checkout. They are not part of the installed package."""
