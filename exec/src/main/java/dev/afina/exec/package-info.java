/** What every module that runs a program shares: the budget, progress and bad input. */
@NullMarked
package dev.afina.exec;

import org.jspecify.annotations.NullMarked;
