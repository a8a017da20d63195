"""Resolving one command. Nothing here touches a clock, a file or a socket."""
