#include "baker/fit.h"

#include "baker/vector.h"

enum { MOST_SWEEPS = 40 };

static double column_product(bake_row *matrix, int rows, int a, int b)
{
    double sum = 0;
    for (int i = 0; i < rows; i++) sum += matrix[i][a] * matrix[i][b];
    return sum;
}

static void turn_columns(bake_row *matrix, int rows, int a, int b, double cosine, double sine)
{
    for (int i = 0; i < rows; i++) {
        double first = matrix[i][a], second = matrix[i][b];
        matrix[i][a] = cosine * first - sine * second;
        matrix[i][b] = sine * first + cosine * second;
    }
}

/* One-sided Jacobi: pairs of columns are turned until all are at right angles. */
void bake_decompose(bake_row *matrix, int rows, int columns, double *values, bake_row *v)
{
    double total = 0;
    for (int a = 0; a < columns; a++) {
        for (int b = 0; b < columns; b++) v[a][b] = a == b;
        total += column_product(matrix, rows, a, a);
    }
    bool turned = true;
    for (int sweep = 0; sweep < MOST_SWEEPS && turned; sweep++) {
        turned = false;
        for (int a = 0; a < columns; a++)
            for (int b = a + 1; b < columns; b++) {
                double aa = column_product(matrix, rows, a, a),
                       bb = column_product(matrix, rows, b, b);
                double ab = column_product(matrix, rows, a, b);
                if (fabs(ab) <= 1e-13 * sqrt(aa * bb) + 1e-28 * total) continue;
                double ratio = (bb - aa) / (2 * ab),
                       tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(1 + ratio * ratio));
                double cosine = 1 / sqrt(1 + tangent * tangent);
                turn_columns(matrix, rows, a, b, cosine, cosine * tangent);
                turn_columns(v, columns, a, b, cosine, cosine * tangent);
                turned = true;
            }
    }
    for (int a = 0; a < columns; a++) {
        for (int b = a + 1; b < columns; b++)
            if (column_product(matrix, rows, b, b) > column_product(matrix, rows, a, a)) {
                turn_columns(matrix, rows, a, b, 0, 1);
                turn_columns(v, columns, a, b, 0, 1);
            }
        values[a] = sqrt(column_product(matrix, rows, a, a));
    }
}

void bake_solve(bake_row *matrix, int rows, int columns, bake_row *wanted, int problems,
                bake_row *solutions)
{
    bake_row values = {0}, v[BAKE_MAX_UNKNOWNS];
    bake_decompose(matrix, rows, columns, values, v);
    for (int problem = 0; problem < problems; problem++) {
        double *x = solutions[problem];
        for (int i = 0; i < columns; i++) x[i] = 0;
        for (int n = 0; n < columns && values[n] > 1e-9 * values[0]; n++) {
            double amount = 0;
            for (int i = 0; i < rows; i++) amount += matrix[i][n] * wanted[i][problem];
            for (int i = 0; i < columns; i++) x[i] += v[i][n] * amount / (values[n] * values[n]);
        }
    }
}

int bake_terms(const bake_turnaround *turnaround, bake_axis axis, double degrees, double *terms)
{
    terms[0] = 1;
    if (axis == BAKE_PITCH) {
        double u = turnaround->pitch_order ? degrees / turnaround->max_pitch : 0;
        for (int l = 1; l <= turnaround->pitch_order; l++)
            terms[l] = l == 1 ? u : 2 * u * terms[l - 1] - terms[l - 2];
        return turnaround->pitch_order + 1;
    }
    for (int k = 1; k <= turnaround->yaw_order; k++) {
        dio_vec2 direction = direction_of(k * degrees);
        terms[2 * k - 1] = direction.x;
        terms[2 * k] = direction.y;
    }
    return 2 * turnaround->yaw_order + 1;
}

void bake_features(const bake_turnaround *turnaround, double yaw, double pitch, double *features)
{
    bake_row of_yaw = {0}, of_pitch = {0};
    int harmonics = bake_terms(turnaround, BAKE_YAW, yaw, of_yaw),
        degrees = bake_terms(turnaround, BAKE_PITCH, pitch, of_pitch);
    for (int l = 0; l < degrees; l++)
        for (int k = 0; k < harmonics; k++) *features++ = of_yaw[k] * of_pitch[l];
}

void bake_amounts(const bake_turnaround *turnaround, const float *coefficients, int rank,
                  double yaw, double pitch, float *amounts)
{
    bake_row features = {0};
    bake_features(turnaround, yaw, pitch, features);
    for (int n = 0; n < rank; n++) {
        double sum = 0;
        for (int k = 0; k < turnaround->feature_count; k++) sum += *coefficients++ * features[k];
        amounts[n] = (float)sum;
    }
}

double bake_roughness(bake_axis axis, int term)
{
    int order = axis == BAKE_YAW ? (term + 1) / 2 : term;
    return order * order * order * order;
}
