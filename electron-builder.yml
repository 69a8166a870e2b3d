# Names, the Electron to use and the hooks are in build/package/build-app.ts.
appId: org.chartmark.app
directories:
  buildResources: resources/icons

# The asar holds the window alone, already bundled.
files:
  - dist/{main,preload,renderer}/**
  - '!**/{.vite,.built-from}'
  - '!node_modules/**'
electronLanguages: [en, en-US]

extraResources:
  # The engine runs from source on its own Node, laid out as in a checkout.
  - from: .
    to: engine
    filter:
      - electron/{engine,contract,cli,self-test}/**
      - resources/**
      - dist/kernels/*.wasm
  - from: .
    to: manual
    filter: [README.md, CHANGELOG.md, CONTRIBUTING.md, LICENSE, docs/**]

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
  executableName: chartmark-window
  category: Science
  icon: icon.png

win:
  target: nsis
  icon: icon.png
nsis:
  oneClick: false
  perMachine: true
  allowToChangeInstallationDirectory: true
  runAfterFinish: false
  # Both serve only an updater.
  differentialPackage: false
  packElevateHelper: false

mac:
  target: dmg
  category: public.app-category.medical
  icon: icon.png
dmg:
  writeUpdateInfo: false
