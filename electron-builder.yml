# The desktop app. `npm run dist` builds it, and docs/installing.md says how each download is installed.
appId: org.focusstudio.app
artifactName: ${name}-${version}-${os}-${arch}.${ext}
publish: null

directories:
  buildResources: packaging
  output: dist

files:
  - out
  - resources
  - '!node_modules/better-sqlite3/{deps,src}'
  - '!node_modules/better-sqlite3/prebuilds/linuxmusl-*'
  - '!node_modules/libsvm-js/dist'
  # The optional dependencies and theirs, which only the command's queue loads.
  - '!**/node_modules/{bullmq,cron-parser,luxon,node-abort-controller,semver,tslib}'
  - '!**/node_modules/{msgpackr,msgpackr-extract,@msgpackr-extract/*,node-gyp-build-optional-packages,detect-libc}'
  - '!**/node_modules/{ioredis,@ioredis/*,debug,ms,denque,redis-errors,standard-as-callback}'
extraResources:
  - { from: LICENSE, to: LICENSE.txt }
  - { from: out/THIRD-PARTY-NOTICES.txt, to: THIRD-PARTY-NOTICES.txt }

# better-sqlite3 brings N-API binaries for every system, which Electron loads as they are.
npmRebuild: false

electronFuses:
  runAsNode: false
  # Off, it would also hide NODE_EXTRA_CA_CERTS. A packaged app takes only two HTTP parser options from NODE_OPTIONS.
  enableNodeOptionsEnvironmentVariable: true
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  # Flipping a fuse breaks Electron's signature, and Apple silicon runs nothing unsigned.
  resetAdHocDarwinSignature: true

fileAssociations:
  - ext: focus
    name: Focus Studio project
    description: Focus Studio project
    mimeType: application/x-focus-project

mac:
  category: public.app-category.productivity
  target:
    - { target: dmg, arch: [arm64, x64] }
  # The project has no certificate, so the signature is ad hoc. The hardened runtime only serves notarisation.
  identity: '-'
  hardenedRuntime: false

win:
  target:
    - { target: nsis, arch: [x64, arm64] }
# One installer for each processor, into the user's own folder and registry.
nsis:
  oneClick: true
  perMachine: false
  packElevateHelper: false
  buildUniversalInstaller: false

linux:
  category: Network
  syncDesktopName: true
  target: [AppImage, tar.gz]
  extraFiles:
    - { from: packaging/linux/install.sh, to: install.sh }
  extraResources:
    - { from: packaging/linux/file-type.xml, to: file-type.xml }
    - { from: resources/icon.png, to: icon.png }
appImage:
  # Without this, the menu entry always turns Chromium's sandbox off.
  executableArgs: []
