@echo off
rem Windows: double-click this. Any words after it are a command, such as doctor.
setlocal
cd /d "%~dp0"
rem An environment that this made stops working when Python is upgraded.
if exist .venv\requirements.txt (.venv\Scripts\python -c "import dotenv" 2>nul || rmdir /s /q .venv)
fc /b requirements.txt .venv\requirements.txt >nul 2>&1 && goto run
if not exist main.py (echo Unzip the whole download first, and open this file there.& goto failed)
where /q py && (set "python=py -3") || (set "python=python")
%python% -c "import bot" || (echo Install Python from https://www.python.org/downloads/ and try again.& goto failed)
%python% -m venv .venv && .venv\Scripts\python -m pip install -r requirements.txt || goto failed
copy /y requirements.txt .venv >nul
:run
.venv\Scripts\python main.py %* && exit /b 0
:failed
if "%~1"=="" pause
exit /b 1
