"""The changes that actions are made of. Each works on a draft.

A module uses only those before it: `cards`, `seats`, `claim`, `round`, `call`, `settle`.
"""
