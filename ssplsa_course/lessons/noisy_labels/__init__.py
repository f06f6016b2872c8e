"""All that lesson 15 imports."""
