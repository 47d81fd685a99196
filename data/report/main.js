// Draws the page. report.py joins the scripts of this folder into one module, with this one last.

prepareTheme();
prepareDialog();
showHeader();
showAnswer();
showTable();
showYears();
showUnexplained();
showTicks();
showMap();
