name: Publish

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"

      # With a repository in the manifest, the README's links and screenshot work in the marketplaces.
      - name: Package
        run: |
          npm pkg set repository.type=git repository.url="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          npm run package
          npm pack

      - name: Publish to the Visual Studio Marketplace
        run: npx vsce publish --packagePath hookwright.vsix --skip-duplicate
        env:
          VSCE_PAT: ${{ secrets.VSCE_PAT }}

      - name: Publish to Open VSX
        run: npx --yes ovsx@1.4.0 publish hookwright.vsix --skip-duplicate
        env:
          OVSX_PAT: ${{ secrets.OVSX_PAT }}

      - name: Attach the extension and the command line to a release
        run: gh release create "$GITHUB_REF_NAME" hookwright.vsix hookwright-*.tgz --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
