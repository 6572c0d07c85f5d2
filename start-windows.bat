@echo off
rem Opens sheetgen in your browser. It needs only pixi, which fetches Python and Pango from conda-forge.
setlocal
set "PATH=%PATH%;%USERPROFILE%\.pixi\bin;%LOCALAPPDATA%\pixi\bin"
where /q pixi
if errorlevel 1 (
    echo sheetgen needs pixi. Install it with this line in PowerShell, and then start sheetgen again:
    echo     winget install prefix-dev.pixi
    pause
    exit /b 1
)
pixi exec -c conda-forge -s python=3.13 -s pip -s pango -- python "%~dp0scripts\start.py" %*
if errorlevel 1 pause
