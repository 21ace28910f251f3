/* A made-up writer, with the constructs that the extractor has to follow. */
#define TYPE_NONE '-'
#define TYPE_INT '#'
#define TYPE_FLOAT 'd'
#define TYPE_BINARY_FLOAT 'D'
#define TYPE_LIST 'L'
#define TYPE_TUPLE 'T'
#define TYPE_REF '@'
#define TYPE_CODE 'K'
#define FLAG_REF 0x80
#define TAG(t, p) do { w_byte((t) | flag, (p)); } while (0)

static void w_pair(number, p) int number; WFILE *p; {
    w_byte(number & 0xff, p);
    w_byte((number >> 8) & 0xff, p);
}

static void w_quad(long number, WFILE *p) { w_pair(number, p); w_pair(number >> 16, p); }

static int w_again(thing *v, WFILE *p) {
    if (p->version < 2 || !seen(v)) return 0;
    w_byte(TYPE_REF, p);
    w_quad(place(v), p);
    return 1;
}

static void w_object(thing *v, WFILE *p) {
    if (v == nothing) { w_byte(TYPE_NONE, p); goto done; }
    if (w_again(v, p)) return;
    if (is_int(v)) {
        TAG(TYPE_INT, p);
        w_pair(v->n, p);
    }
#ifdef FLOATS
    else if (is_float(v) && p->version >= 1) {
        TAG(TYPE_BINARY_FLOAT, p);
        w_string(v->bits, 8, p);
    } else if (is_real(v) && !(p->version >= 1)) {
        TAG(TYPE_FLOAT, p);
        w_byte((char)size, p);
        w_string(text, size, p);
    }
#endif
    else if (is_sequence(v)) {
        if (is_list(v)) TAG(TYPE_LIST, p); else TAG(TYPE_TUPLE, p);
        for (i = 0; i < n; i++) touch(i);
        w_quad(n, p);
        while (more(v)) w_object(next(v), p);
    } else if (is_code(v)) {
        TAG(TYPE_CODE, p);
        w_pair(v->co_flags, p);
        w_object(v->co_name, p);
    } else {
        w_byte(0, p);
        p->error = 1;
    }
done: ;
}
