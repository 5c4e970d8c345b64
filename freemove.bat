@echo off
rem Windows: double-click this. Any words after it are a command, such as doctor.
setlocal
cd /d "%~dp0"
if not exist main.py (echo Unzip the whole download first, and open this file there.& goto failed)
if not exist .venv\requirements.txt goto make
rem An environment that this made stops working when Python is upgraded.
.venv\Scripts\python -c "import dotenv" 2>nul
if %errorlevel% neq 0 goto remake
fc /b requirements.txt .venv\requirements.txt >nul
if %errorlevel% equ 0 (goto run) else goto install
:remake
rmdir /s /q .venv
:make
set "python=py -3"
%python% -V >nul 2>&1
if %errorlevel% neq 0 set "python=python"
%python% -c "import bot"
if %errorlevel% neq 0 (echo Install Python from https://www.python.org/downloads/ and try again.& goto failed)
%python% -m venv .venv
:install
.venv\Scripts\python -m pip install -r requirements.txt
if %errorlevel% neq 0 goto failed
copy /y requirements.txt .venv >nul
:run
.venv\Scripts\python main.py %*
if %errorlevel% equ 0 exit /b 0
:failed
if "%~1"=="" pause
exit /b 1
