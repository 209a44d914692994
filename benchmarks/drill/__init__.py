"""The fault drill: uploads go on while the service is broken, one way after another."""
