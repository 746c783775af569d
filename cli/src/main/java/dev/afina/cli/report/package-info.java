/** report.html: from the JSON files in an out folder, through a model of the page, to one file. */
@NullMarked
package dev.afina.cli.report;

import org.jspecify.annotations.NullMarked;
