"""The English grammar: it reads a clause only if it can account for every word of it."""
