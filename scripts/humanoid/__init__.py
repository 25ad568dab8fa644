"""The shapes, motions and file writers behind make_humanoid.py."""
