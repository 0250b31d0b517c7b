pragma circom 2.2.0;

// Every operator, on operands in each of the forms that circom's library has for an element.

function constants() {
    return [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, -8, 1 << 200];
}

function sum(n) {
    if (n == 0) {
        return 0;
    }
    return n + sum(n - 1);
}

template Operators() {
    signal input x, y;
    signal output o[22];
    o[0] <-- x + y;
    o[1] <-- x - y;
    o[2] <-- x * y;
    o[3] <-- x / y;
    o[4] <-- y != 0 ? x \ y : 0;
    o[5] <-- y != 0 ? x % y : 0;
    o[6] <-- x ** y;
    o[7] <-- x << y;
    o[8] <-- x >> y;
    o[9] <-- x & y;
    o[10] <-- x | y;
    o[11] <-- x ^ y;
    o[12] <-- ~x;
    o[13] <-- -x;
    o[14] <-- x < y;
    o[15] <-- x <= y;
    o[16] <-- x > y;
    o[17] <-- x >= y;
    o[18] <-- x == y;
    o[19] <-- x != y;
    o[20] <-- x && y;
    o[21] <-- !x || y;
}

template Pairs(n) {
    signal input v[n];
    signal output picked[n];
    signal forms[3][n];
    var table[13] = constants();
    for (var i = 0; i < n; i++) {
        forms[0][i] <-- v[i];
        forms[1][i] <-- (v[i] | (1 << 40)) * (1 << 50) / (1 << 50) - (v[i] | (1 << 40)) + v[i];
        forms[2][i] <-- v[i] \ 1;
        picked[i] <-- table[v[i] % 13] + sum(v[i] % 5);
    }
    component pair[3][n][n];
    for (var form = 0; form < 3; form++) {
        for (var i = 0; i < n; i++) {
            for (var j = 0; j < n; j++) {
                pair[form][i][j] = Operators();
                pair[form][i][j].x <== forms[form][i];
                pair[form][i][j].y <== forms[(form + j) % 3][j];
            }
        }
    }
}

component main = Pairs(10);
