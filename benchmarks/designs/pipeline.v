// Does a pipeline with forwarding ever compute another result than a processor without one?
module pipeline #(parameter WIDTH = 4, ORDER = 2)
    (input clock, input [1:0] operation, input [ORDER-1:0] left, right, target,
     input [WIDTH-1:0] constant, output found);
  function [WIDTH-1:0] compute(input [1:0] kind, input [WIDTH-1:0] a, b, c);
    compute = kind == 0 ? c : kind == 1 ? a + b : kind == 2 ? a - b : a ^ b;
  endfunction
  reg [WIDTH-1:0] plain[0:(1<<ORDER)-1], piped[0:(1<<ORDER)-1];
  reg [WIDTH-1:0] a, b, c, result, expected_early, expected;
  reg [ORDER-1:0] executing, writing;
  reg [1:0] kind;
  wire [WIDTH-1:0] direct = compute(operation, plain[left], plain[right], constant);
  wire [WIDTH-1:0] fresh = compute(kind, a, b, c);
  always @(posedge clock) begin
    plain[target] <= direct;
    {expected, expected_early} <= {expected_early, direct};
    a <= left == executing ? fresh : left == writing ? result : piped[left];
    b <= right == executing ? fresh : right == writing ? result : piped[right];
    {c, kind, executing} <= {constant, operation, target};
    {result, writing} <= {fresh, executing};
    piped[writing] <= result;
  end
  assign found = result != expected;
endmodule
