{ Takes the protocol's channels before the solution's unit starts. See grader.c. }
unit gridproof_channels;

interface

var
  figures, moves: text;

implementation

uses baseunix;

initialization
  assign(figures, '');
  reset(figures);
  textrec(figures).handle := fpdup(0);
  assign(moves, '');
  rewrite(moves);
  textrec(moves).handle := fpdup(1);
  fpdup2(fpopen('/dev/null', O_RDONLY), 0);
  fpdup2(2, 1);
end.
