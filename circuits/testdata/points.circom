pragma circom 2.2.0;

bus Point() {
    signal x;
    signal y[2];
}

template Scale(k) {
    signal input in;
    signal output out;
    signal hint;
    hint <-- in + 1;
    log("scaling", in, "by", k);
    out <== k * in;
}

// q is p in reverse, with each x scaled.
template Points() {
    input Point() p[2];
    signal input none[0];
    signal input factor;
    output Point() q[2];
    signal output empty[0];
    signal output product;

    component scale[2];
    for (var i = 0; i < 2; i++) {
        scale[i] = Scale(i + 2);
        scale[i].in <== p[i].x;
        q[1 - i].x <== scale[i].out * factor;
        q[1 - i].y <== p[i].y;
    }
    product <== p[0].x * p[1].x;
    p[0].y[0] * p[0].y[0] === p[1].y[0];
}

component main {public [p]} = Points();
