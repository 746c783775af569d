/* Thermodynamic and structural averages. */
#ifndef MEASURE_H
#define MEASURE_H

#include "atoms.h"

double kinetic_energy(const Atoms *atoms);
double temperature(const Atoms *atoms);
double pressure_in_gpa(const Atoms *atoms);
double centre_of_mass_speed(const Atoms *atoms);
double mean_square_displacement(const Atoms *atoms);
double crystalline_order(const Atoms *atoms);

#endif
