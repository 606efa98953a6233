"""Drives the real module on the Foundry stand-in, in Chromium, against a real bridge."""
