# Builds each system's installer, installs and self-tests it, and drafts a release. Nothing is signed.
name: Release
on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux that is supported, since what is compiled there runs on the later ones.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb xauth strace iproute2

      - run: npm run -s setup
      # Without it the build would be a test build.
      - run: npx install-electron
      - run: npm run -s dist

      - name: Test on Linux
        if: runner.os == 'Linux'
        run: |
          npm test -- test/package
          sudo apt-get install -y ./release/chartmark/*.deb
          chartmark self-test
          xvfb-run /opt/chartmark/chartmark-window --self-test
      - name: Test on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item release/chartmark/chartmark-*.exe) -ArgumentList '/S' -Wait
          & "$env:ProgramFiles\Chartmark\resources\bin\chartmark.cmd" self-test
          if ($LASTEXITCODE -ne 0) { exit 1 }
          & "$env:ProgramFiles\Chartmark\Chartmark.exe" --self-test | Out-Host
          exit $LASTEXITCODE
      - name: Test on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/chartmark/*.dmg -nobrowse -mountpoint /Volumes/chartmark
          /Volumes/chartmark/Chartmark.app/Contents/Resources/bin/chartmark self-test
          /Volumes/chartmark/Chartmark.app/Contents/MacOS/Chartmark --self-test

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: |
            release/chartmark/chartmark-*
            release/chartmark/SHA256SUMS
          if-no-files-found: error
          compression-level: 0

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cat ./*/SHA256SUMS > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --title "Chartmark $GITHUB_REF_NAME" --notes '' SHA256SUMS ./*/chartmark-*
