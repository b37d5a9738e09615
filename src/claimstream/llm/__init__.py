"""Whatever prompts an LLM. Nothing here is imported unless a setting asks for one."""
