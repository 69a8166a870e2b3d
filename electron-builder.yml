appId: org.chartmark.app
productName: Chartmark
executableName: chartmark
directories:
  output: release
  buildResources: resources/icons

# The asar holds the window alone, already bundled.
files:
  - dist/main/**
  - dist/preload/**
  - dist/renderer/**
  - '!node_modules/**'
npmRebuild: false
electronLanguages: [en, en-US]

# The engine runs from source on its own Node, laid out as in a checkout.
extraResources:
  - from: .
    to: engine
    filter:
      - LICENSE
      - electron/{engine,contract,cli}/**
      - resources/**
      - dist/kernels/**
afterPack: build/package/add-engine-modules.ts

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

# No updater: a new version comes as a new package.
publish: null

linux:
  target: dir
  category: Science
  icon: icon.png
win:
  target: dir
  icon: icon.png
mac:
  target: dir
  category: public.app-category.medical
  icon: icon.png
