"""How well Sonna does when a model writes and checks: on recorded replies, or with the configured models."""
