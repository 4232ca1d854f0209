"""The game as a tree of numbered steps and chance. Nothing here imports OpenSpiel.

`position` is a node of the tree, made of `chance` and `choices`, and `words` is how it reads.
`resampling` finds another way to a node: `sights` is all that it may go by, `sneaks` and `lots`
say how many cards went where, and `routing` says which.
"""
