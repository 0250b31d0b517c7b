pragma circom 2.2.0;

// Only 9 passes, and -3 serves as its root too.
template Root() {
    signal input square;
    signal output root <-- 3;
    log("square", square);
    root * root === square;
}

bus Point() {
    signal x;
    signal y;
}

template Sums() {
    signal input in[3];
    input Point() p;
    signal output sum <== in[0] + in[1] + in[2];
    output Point() q;
    q.x <== p.y;
    q.y <== p.x;
}
