"""Environments for reinforcement learning. They need the `pettingzoo` extra."""
