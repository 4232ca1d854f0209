"""Environments for search and learning. Each needs an extra: `pettingzoo` or `openspiel`."""
