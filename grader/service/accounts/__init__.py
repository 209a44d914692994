"""Accounts: passwords, API tokens and campus sign-on."""
