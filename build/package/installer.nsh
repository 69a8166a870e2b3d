; The Windows folder is on every PATH, so a one-line script there spares editing the PATH itself.
!macro customInstall
  Push $0
  FileOpen $0 "$WINDIR\chartmark.cmd" w
  FileWrite $0 '@"$INSTDIR\resources\bin\chartmark.cmd" %*$\r$\n'
  FileClose $0
  Pop $0
!macroend

!macro customUnInstall
  Delete "$WINDIR\chartmark.cmd"
!macroend
