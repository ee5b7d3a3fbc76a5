/* Tables as people and programs save them. */
#include "import/table/number_table.h"

#include "import/table/row_times.h"
#include "support/npy_file.h"
#include "support/program.h"
#include "support/sampling.h"

#include <string.h>

typedef struct {
    NumberTable table;
    Diagnostics diags;
    Buffer said;
} Reading;

static bool read_bytes(Reading *reading, const char *bytes, size_t length) {
    *reading = (Reading){0};
    Buffer file = {0};
    buffer_append(&file, bytes, length);
    return number_table_parse(&reading->table, "log.csv", &file, NOWHERE, &reading->diags);
}

static bool read_text(Reading *reading, const char *text) {
    return read_bytes(reading, text, strlen(text));
}

static void finish(Reading *reading, const char *expected) {
    diag_format(&reading->diags, true, false, &reading->said);
    assert_contains(buffer_text(&reading->said), expected);
    assert_true(expected[0] != '\0' || reading->diags.count == 0);
    number_table_free(&reading->table);
    diag_free(&reading->diags);
    buffer_free(&reading->said);
}

static void assert_holds_the_sample(const NumberTable *table) {
    static const double expected[] = {0, 1.5, -2, 0.25, 3, 4e-3};
    assert_int_equal(table->row_count, 2);
    assert_int_equal(table->column_count, 3);
    assert_memory_equal(table->values.items, expected, sizeof expected);
}

static void every_way_to_save_a_table_reads_alike(void **state) {
    (void)state;
    static const char *const texts[] = {
        "t,hip,knee\n0,1.5,-2\n0.25,3,4e-3",
        "\xEF\xBB\xBFTrial 3\r\n\r\nT;HIP;KNEE\r\n0;1,5;-2\r\n;;\r\n0,25;3;0,004\r\n\r\n",
        "sep=;\nt;hip;knee;\n0;1.5;-2;\n0.25;3;.004;\n",
        "Report,,\nt\t, hip , knee\n0, 1.5, -2\n# a pause\n0.25, +3, 4E-3\n",
        "\"t\",\"hip\",\"knee\"\n\"0\",\"1,5\",\"-2\"\n\"0,25\",\"3\",\"0,004\"\n",
        "# made by a script\n# t hip knee\n 0   1.5\t-2\n0.25 3 0.004\n",
        "t,hip,knee\n#0,9,9\n0,1.5,-2\n0.25,3,4e-3",
        "t (s) hip (rad) knee (rad)\n0 1,5 -2\n0,25 3 0,004\n",
        "t\thip\tknee\ns\trad\trad\n0\t1.5\t-2\nt\thip\tknee\n0.25\t3\t0.004\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Reading reading;
        assert_true(read_text(&reading, texts[i]));
        assert_holds_the_sample(&reading.table);
        assert_int_equal(number_table_find(&reading.table, "knee"), 2);
        assert_int_equal(row_times_column(&reading.table), 0);
        finish(&reading, "");
    }
}

static void titles_and_counts_are_no_header(void **state) {
    (void)state;
    static const char *const texts[] = {"0 1.5 -2\n0.25 3 0.004", "Run 7\n0,1.5,-2\n0.25,3,0.004",
                                        ",0,1,2\n0,0,1.5,-2\n1,0.25,3,0.004"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Reading reading;
        assert_true(read_text(&reading, texts[i]));
        assert_holds_the_sample(&reading.table);
        assert_false(reading.table.has_header);
        finish(&reading, "");
    }
}

static void what_is_ambiguous_is_refused_at_its_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a;b\n1,234;0.5\n", "log.csv:2:1: error: this number has a comma"},
        {"a,b\n0,5,1,5\n0,6,1,6\n", "log.csv:1:1: error: this header has 2 names"},
        {"a,b\n1,2\n3,4\n5,6,7\n", "log.csv:4:5: error: this row has 3 cells"},
        {"just words\n", "no rows of numbers"},
        {"", "no rows of numbers"},
        {"PK\x03\x04", "an archive"},
        {"\x80\x04}", "pickle"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Reading reading;
        assert_false(read_text(&reading, cases[i][0]));
        finish(&reading, cases[i][1]);
    }
}

static void a_bad_cell_matters_only_in_a_column_that_is_used(void **state) {
    (void)state;
    Reading reading;
    assert_true(read_text(&reading, "a,b,c\n1,2,3\n4,n/a,6\n7,8,9\n10,11"));
    assert_int_equal(reading.table.row_count, 3);
    assert_true(number_table_require(&reading.table, 2, &reading.diags));
    assert_false(number_table_require(&reading.table, 1, &reading.diags));
    finish(&reading, "log.csv:3:3: error: 'n/a' in column 2");
}

static void an_array_is_read_in_either_order(void **state) {
    (void)state;
    static const unsigned char by_columns[] = {0, 1, 0, 4, 0, 2, 0, 5, 0xFF, 0xFD, 0, 6};
    Buffer file = npy_file("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }", by_columns,
                           sizeof by_columns);
    Reading reading;
    assert_true(read_bytes(&reading, file.data, file.length));
    assert_memory_equal(reading.table.values.items, ((const double[]){1, 2, -3, 4, 5, 6}),
                        6 * sizeof(double));
    finish(&reading, "");
    for (size_t length = strlen("\x93NUMPY"); length < file.length; length++) {
        assert_false(read_bytes(&reading, file.data, length));
        finish(&reading, "cut short");
    }
    buffer_free(&file);

    file = npy_file("{'descr': '<f4', 'fortran_order': False, 'shape': (1,), }", "\0\0\xC0\x3F", 4);
    assert_true(read_bytes(&reading, file.data, file.length));
    assert_true(number_table_at(&reading.table, 0, 0) == 1.5);
    finish(&reading, "");
    buffer_free(&file);

    file = npy_file("{'descr': '|O', 'fortran_order': False, 'shape': (), }", "", 0);
    assert_false(read_bytes(&reading, file.data, file.length));
    finish(&reading, "pickle");
    buffer_free(&file);
}

static void times_count_in_seconds_from_the_first_row(void **state) {
    (void)state;
    static const char *const texts[] = {"time,a\n2,0\n2.5,0",
                                        "Time [ms],a\n0,0\n500,0",
                                        "t_ms,a\n0,0\n500,0",
                                        "sim_time,solve_time\n2,7\n2.5,7",
                                        "sec,nanosec\n7,750000000\n8,250000000",
                                        "%time,a\n1700000000000000000,0\n1700000000500000000,0"};
    double times_s[2];
    Reading reading;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_true(read_text(&reading, texts[i]));
        assert_true(row_times_read(&reading.table, row_times_column(&reading.table), 0, times_s,
                                   &reading.diags));
        assert_true(times_s[0] == 0 && fabs(times_s[1] - 0.5) < 1e-6);
        finish(&reading, "");
    }
    assert_true(read_text(&reading, "t,a\n1,0\n0.5,0"));
    assert_false(row_times_read(&reading.table, 0, 0, times_s, &reading.diags));
    finish(&reading, "log.csv:3:1: error: the time goes back");
    assert_true(read_text(&reading, "t,a,b\n1,0,0\n#N/A,0,0"));
    assert_false(row_times_read(&reading.table, 0, 0, times_s, &reading.diags));
    finish(&reading, "log.csv:3:1: error: '#N/A' in column 1");
    assert_true(read_text(&reading, "a,solve_time\n1,0"));
    assert_int_equal(row_times_column(&reading.table), -1);
    finish(&reading, "");
}

static void a_column_may_be_named_by_a_number(void **state) {
    (void)state;
    static const char *const texts[] = {"t,1,2\n0,1.5,-2\n0.25,3,0.004",
                                        "t,hip,2\n0,1.5,-2\n0.25,3,0.004"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Reading reading;
        assert_true(read_text(&reading, texts[i]));
        assert_holds_the_sample(&reading.table);
        assert_int_equal(number_table_find(&reading.table, "2"), 2);
        finish(&reading, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_save_a_table_reads_alike),
        cmocka_unit_test(titles_and_counts_are_no_header),
        cmocka_unit_test(what_is_ambiguous_is_refused_at_its_place),
        cmocka_unit_test(a_bad_cell_matters_only_in_a_column_that_is_used),
        cmocka_unit_test(an_array_is_read_in_either_order),
        cmocka_unit_test(times_count_in_seconds_from_the_first_row),
        cmocka_unit_test(a_column_may_be_named_by_a_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
