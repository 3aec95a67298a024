"""Finds sensitive data and acts on it: Hyperscan says where to look, and RE2 decides."""
