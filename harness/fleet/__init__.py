"""Sonna as an operator runs it, on loopback: real Redis servers, a process for each replica, and viewers over HTTP."""
