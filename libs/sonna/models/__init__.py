"""Gemini, OpenAI-compatible and `local` models behind one client, `client.Models`, with quotas that replicas share."""
