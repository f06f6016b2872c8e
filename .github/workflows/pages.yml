# Publishes the site. First choose Settings > Pages > Source: GitHub Actions, then start this from the Actions tab.
name: Site

on:
  workflow_dispatch:
    inputs:
      colab:
        description: The public folder on GitHub that holds the Colab notebooks, for "Open in Colab"
        required: false

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: python -m pip install -r requirements.txt && python -m pip install -e ".[site]"
      - uses: actions/cache@v4
        with:
          path: |
            site/pictures
            site/.few-labels-site
          key: pictures-${{ github.sha }}
          restore-keys: pictures-
      - run: ssplsa site site ${COLAB:+--colab "$COLAB"}
        env:
          COLAB: ${{ inputs.colab }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
