@echo off
rem Opens sheetgen in your browser. It needs only pixi, which fetches Python and Pango from conda-forge.
setlocal

rem pixi needs the internet each time, so scripts\start.py notes where its Python is, in UTF-8, for the next start.
chcp 65001 > nul
set "python="
if exist "%~dp0.start-python" set /p python=<"%~dp0.start-python"
if not defined python goto with_pixi
if not exist "%python%" goto with_pixi
"%python%" "%~dp0scripts\start.py" %*
goto done

:with_pixi
set "PATH=%PATH%;%USERPROFILE%\.pixi\bin;%LOCALAPPDATA%\pixi\bin"
where /q pixi
if errorlevel 1 (
    echo sheetgen needs pixi. Install it with this line in PowerShell, and then start sheetgen again:
    echo     winget install prefix-dev.pixi
    pause
    exit /b 1
)
pixi exec -c conda-forge -s python=3.13 -s pip -s pango -- python "%~dp0scripts\start.py" %*

:done
if errorlevel 1 pause
