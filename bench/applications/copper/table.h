/* A function of one variable, tabulated as cubic pieces with a continuous slope. */
#ifndef TABLE_H
#define TABLE_H

typedef struct {
  int pieces;
  double from;
  double per_unit; /* pieces in one unit of the argument */
  double (*coefficients)[4];
} Table;

Table tabulate(double (*function)(double), double from, double to, int pieces);
void free_table(Table *table);
void look_up(const Table *table, double x, double *value, double *slope);

#endif
