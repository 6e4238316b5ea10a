"""The lab's pages: rounds, comparing strategies, and the strategy builder."""
