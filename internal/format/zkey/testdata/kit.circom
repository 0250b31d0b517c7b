pragma circom 2.0.0;

template Square() {
    signal input in;
    signal output out;
    out <== in * in;
}

// Shows that the public n has two factors, and outputs the cube of their sum, plus 1.
template Kit() {
    signal input n;
    signal input factors[2];
    signal output out;

    factors[0] * factors[1] === n;

    component square = Square();
    square.in <== factors[0] + factors[1];
    out <== square.out * square.in + 1;
}

component main {public [n]} = Kit();
