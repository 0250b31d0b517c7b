pragma circom 2.2.0;

bus Point() {
    signal x;
    signal y[2];
}

template NotThree() {
    signal input a;
    assert(a != 3);
}

template Main() {
    input Point() p[2];
    signal input m[2][3];
    signal input a;
    signal output o;
    log("a is", a, "é%");
    log();
    component check = NotThree();
    check.a <== a;
    signal quotient <-- 12 \ a;
    o <== p[1].y[0] * m[1][2] + quotient;
}

component main { public [a] } = Main();
