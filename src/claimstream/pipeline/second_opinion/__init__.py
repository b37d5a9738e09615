"""An LLM's reading of a claim's evidence: `briefing` chooses the passages, and `adviser` weighs the reply."""
