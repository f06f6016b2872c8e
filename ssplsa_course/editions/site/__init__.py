"""The course as a website with live explorers and slides. Needs the `site` extra."""
