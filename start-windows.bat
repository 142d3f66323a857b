@echo off
rem On Windows, double-click this file to start Jumpstart.
setlocal
set JUMPSTART_LAUNCHER=1

if not exist "%~dp0start.py" (
    echo This file cannot find the rest of the course. Is it still inside the zip file?
    echo Right-click the zip file and choose "Extract All", then start from the new folder.
    pause
    exit /b 2
)

rem Each is tried, because Windows has a "python" that only advertises its Store.
set PYTHON=py -3
call %PYTHON% -c pass >nul 2>nul <nul
if not "%errorlevel%"=="0" set PYTHON=python
call %PYTHON% -c pass >nul 2>nul <nul
if not "%errorlevel%"=="0" (
    echo Jumpstart needs Python. Install it from python.org/downloads, then start again.
    pause
    exit /b 2
)

%PYTHON% "%~dp0start.py" %*
set CODE=%errorlevel%
if not "%CODE%"=="0" pause
exit /b %CODE%
